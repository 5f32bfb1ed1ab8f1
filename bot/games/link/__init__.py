"""Link on Discord."""

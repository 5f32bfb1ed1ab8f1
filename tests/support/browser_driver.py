"""`puzzlehall demo`, played in a real browser."""

import asyncio
import re
import shutil
import signal
import sys
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from tests.support.player import Player

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)

_IS_DRAWN = "simcordPreview.ready && !simcordPreview.awaitingRevision"


@asynccontextmanager
async def open_demo(width=390, height=1100):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "demo", "--no-browser", stdout=asyncio.subprocess.PIPE
    )
    try:
        url = re.search(r"http://127\.0\.0\.1\S+", (await process.stdout.readline()).decode())[0]
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM)
            page = await browser.new_page(
                bypass_csp=True,
                viewport={"width": width, "height": height},
                device_scale_factor=1.5,
            )
            page.set_default_timeout(15_000)
            await page.goto(url)
            yield DemoPage(page)
    finally:
        process.send_signal(signal.SIGINT)
        await process.wait()


class BrowserMessage:
    """A message on the page, as it was when last read."""

    def __init__(self, locator):
        self.locator = locator

    async def read_content(self):
        self.text = await self.locator.inner_text()
        self.alt_text = " ".join(
            await self.locator.locator("img").evaluate_all(
                "images => images.map(image => image.alt)"
            )
        )
        labels = await self.locator.locator(".component-button").evaluate_all(
            "nodes => nodes.map(node => node.innerText.trim() || node.querySelector('img').alt)"
        )
        self.buttons = {
            re.sub(r"^\W+\s", "", label.strip()): index for index, label in enumerate(labels)
        }
        return self


class DemoPage(Player):
    """One page, on which any of the demo's players can be chosen."""

    def __init__(self, page):
        self.page = page

    async def find_message(self, text="", *, button=None):
        """Wait for the newest message that contains `text` and has `button`."""
        articles = self.page.get_by_role("article").filter(has_text=text)
        if button:
            articles = articles.filter(has=self.page.get_by_role("button", name=button, exact=True))
        await expect(articles.last).to_be_visible(timeout=120_000)
        message_id = await articles.last.get_attribute("data-message-id")
        return await BrowserMessage(
            self.page.locator(f'article[data-message-id="{message_id}"]')
        ).read_content()

    async def switch_player(self, name):
        await self._perform_action(self.page.get_by_label("Viewing as").select_option(label=name))

    async def run_command(self, name, **options):
        page = self.page
        await page.locator("#channel-composer-input").fill(f"/{name}")
        await page.get_by_role("option", name=f"/{name}").click()
        for option, value in options.items():
            if not await page.get_by_role("option", name=f"{option} …").is_visible():
                await page.get_by_role("button", name=re.compile(r"^\+\d+ (more|option)")).click()
            await page.get_by_role("option", name=f"{option} …").click()
            await page.keyboard.type(str(value))
            if str(value)[0].isupper() and option not in {"pairs", "code"}:
                await page.get_by_role("listbox").get_by_role("option", name=value).first.click()
        await self._perform_action(page.locator("#send-message").click())
        return await self.find_message()

    async def click_button(self, message, label):
        """Return `message` if it is still the newest or has changed, and else the newest."""
        await message.read_content()
        old_content = (message.text, message.alt_text, message.buttons)
        await self._perform_action(
            message.locator.locator(".component-button").nth(message.buttons[label]).click()
        )
        if await self.page.get_by_role("dialog").count():
            return message
        await message.read_content()
        is_edited = (message.text, message.alt_text, message.buttons) != old_content
        return message if is_edited and label != "Join" else await self.find_message()

    async def submit_modal(self, modal, text):
        dialog = self.page.get_by_role("dialog")
        await dialog.get_by_role("textbox").fill(text)
        await self._perform_action(dialog.get_by_role("button", name="Submit").click())
        return await modal.read_content()

    async def _perform_action(self, gesture):
        async with self.page.expect_response(lambda response: "action" in response.url):
            await gesture
        await self.page.wait_for_function(_IS_DRAWN)

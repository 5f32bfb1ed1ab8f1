# Build from the repository's root: docker build -f deploy/Dockerfile -t puzzlehall .
FROM python:3.12.11-slim-bookworm AS build
WORKDIR /source
COPY deploy/requirements.txt .
RUN python -m venv /opt/puzzlehall \
    && /opt/puzzlehall/bin/pip install --no-cache-dir --no-deps -r requirements.txt
COPY . .
RUN /opt/puzzlehall/bin/pip install --no-cache-dir --no-deps .

FROM python:3.12.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home puzzlehall \
    && install -d -o puzzlehall -m 700 /data
COPY --from=build /opt/puzzlehall /opt/puzzlehall
ENV PATH=/opt/puzzlehall/bin:$PATH \
    DATABASE_URL=sqlite:////data/puzzlehall.db \
    METRICS_PORT=9090
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import os, urllib.request; urllib.request.urlopen(f'http://127.0.0.1:{os.environ[\"METRICS_PORT\"]}/health', timeout=5)"]
ENTRYPOINT ["puzzlehall"]
CMD ["run"]

# From the repository's root: docker build -f docker/Dockerfile -t schiri .
FROM python:3.14-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/schiri \
    && /opt/schiri/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.14-slim
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin schiri \
    && install --directory --owner schiri --group schiri /data
COPY --from=build /opt/schiri /opt/schiri
ENV PATH=/opt/schiri/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    SCHIRI_DATA=/data \
    SCHIRI_HOST=0.0.0.0 \
    SCHIRI_PORT=8000
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=3s --start-period=20s \
    CMD ["python", "-c", "import os, urllib.request as u; u.urlopen('http://127.0.0.1:%s/healthz' % os.environ['SCHIRI_PORT'])"]
ENTRYPOINT ["schiri"]
CMD ["serve"]

FROM python:3.13-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
WORKDIR /src
COPY requirements/build.txt requirements/runtime.txt requirements/
RUN pip install --require-hashes --no-deps -r requirements/build.txt \
    && python -m venv --without-pip /opt/citrusy \
    && pip --python /opt/citrusy install --require-hashes --no-deps -r requirements/runtime.txt
COPY pyproject.toml README.md LICENSE ./
COPY migrations migrations
COPY app app
RUN pip wheel --no-deps --no-build-isolation --wheel-dir dist . \
    && pip --python /opt/citrusy install --no-deps dist/*.whl

FROM python:3.13-slim
RUN groupadd --gid 10001 citrusy \
    && useradd --uid 10001 --gid 10001 --no-create-home --shell /usr/sbin/nologin citrusy \
    && install -d -o citrusy -g citrusy /data
COPY --from=build /opt/citrusy /opt/citrusy
ENV PATH=/opt/citrusy/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    PORT=8000 \
    CITRUSY_DATABASE_URL=sqlite:////data/citrusy.db
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["python", "-c", "import http.client, os, sys; server = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT']), timeout=4); server.request('GET', '/readyz'); sys.exit(server.getresponse().status != 200)"]
CMD ["citrusy", "serve", "--host", "0.0.0.0"]

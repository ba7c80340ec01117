# From the repository's root: docker build --file deploy/Dockerfile --tag gamenight .
FROM python:3.11-slim-trixie AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/gamenight \
    && /opt/gamenight/bin/pip install --no-cache-dir --constraint constraints.txt '.[redis]'

FROM python:3.11-slim-trixie
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin gamenight \
    && install --directory --owner gamenight --group gamenight /data
COPY --from=build /opt/gamenight /opt/gamenight
ENV PATH=/opt/gamenight/bin:$PATH \
    HOME=/data \
    GAMENIGHT_HOST=0.0.0.0 \
    GAMENIGHT_PORT=8080 \
    GAMENIGHT_DATA=/data
USER 10001:10001
VOLUME /data
EXPOSE 8080
# Not urllib, which would go through a proxy named in the environment.
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["python", "-c", "\
import http.client, os, sys; \
server = http.client.HTTPConnection('127.0.0.1', int(os.environ['GAMENIGHT_PORT'])); \
server.request('GET', '/healthz'); \
sys.exit(server.getresponse().status != 200)"]
ENTRYPOINT ["gamenight"]
CMD ["serve"]

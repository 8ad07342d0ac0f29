# From the repository's root:
#   docker build -f deploy/Dockerfile -t earmark:0.1.0 .
#   docker build -f deploy/Dockerfile -t earmark:0.1.0-gpu --target gpu .
FROM python:3.14-slim-trixie AS wheel
COPY . /source
RUN pip wheel --no-cache-dir --no-deps --wheel-dir /wheel /source

FROM python:3.14-slim-trixie AS base
RUN useradd --uid 10001 --no-create-home --home-dir /tmp earmark
RUN --mount=from=wheel,source=/wheel,target=/wheel pip install --no-cache-dir /wheel/*.whl
# A container's loopback is out of a probe's reach.
ENV EARMARK_METRICS_HOST=0.0.0.0 EARMARK_METRICS_PORT=9476
EXPOSE 9476
ENTRYPOINT ["earmark"]
CMD ["worker"]

# torch's wheels bring CUDA's libraries, and NVIDIA's container runtime mounts the driver.
FROM base AS gpu
RUN --mount=from=wheel,source=/wheel,target=/wheel \
    pip install --no-cache-dir "$(ls /wheel/*.whl)[torch]"
ENV EARMARK_DEVICE=cuda NVIDIA_DRIVER_CAPABILITIES=compute,utility
USER 10001

FROM base AS cpu
USER 10001

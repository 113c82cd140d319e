FROM python:3.15-slim-trixie AS build
# For the optional parts: --build-arg EXTRAS=[torch]
ARG EXTRAS=""
WORKDIR /source
COPY . .
RUN python -m venv /opt/relstore && /opt/relstore/bin/pip install --no-cache-dir ".${EXTRAS}"

FROM python:3.15-slim-trixie
RUN useradd --create-home --uid 10001 relstore
COPY --from=build /opt/relstore /opt/relstore
ENV PATH=/opt/relstore/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/relstore
ENTRYPOINT ["relstore"]
CMD ["worker"]

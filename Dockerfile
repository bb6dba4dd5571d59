FROM python:3.11-slim-bookworm

ENV PYTHONUNBUFFERED=1 FLOORMAN_DATA_DIR=/data
WORKDIR /source
COPY requirements.txt .
RUN pip install --no-cache-dir --no-deps -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system --uid 10001 floorman \
    && install --directory --owner floorman --mode 700 /data

USER floorman
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["floorman", "serve", "--host", "0.0.0.0"]

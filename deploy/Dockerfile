# From the repository's root: docker build -f deploy/Dockerfile -t reglab .
FROM python:3.12-slim
ENV PIP_NO_CACHE_DIR=1 PIP_CONSTRAINT=/source/constraints.txt MALLOC_ARENA_MAX=2
WORKDIR /source

# The default torch for Linux carries several GB of CUDA.
COPY constraints.txt requirements.txt ./
RUN pip install --find-links https://download.pytorch.org/whl/cpu/torch/ torch \
    && pip install --requirement requirements.txt
COPY . .
RUN pip install --no-deps . && useradd --create-home --uid 1000 reglab

USER 1000
WORKDIR /home/reglab
EXPOSE 8501
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8501/_stcore/health')"]
CMD ["reglab", "--server.address=0.0.0.0", "--server.port=8501", "--server.headless=true"]

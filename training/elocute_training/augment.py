"""The rooms, noises, microphones and codecs that apps will meet."""

import functools
import io

import numpy as np
import scipy.fft
import scipy.signal
import soundfile
import soxr
from numpy.random import Generator
from numpy.typing import NDArray

from . import scorer, workdir
from .frontend import BANDS, RATE, Samples, active_level, log_mel, normalise


def degrade(samples: Samples, rng: Generator, severity: float = 1.0) -> Samples:
    """A random recording condition; `severity` scales the chance of each fault."""
    samples = normalise(samples)
    if rng.random() < 0.18 * severity:
        samples = reverberate(samples, rng)
    if rng.random() < 0.2 * severity:
        samples = _colour(samples, rng)
    noisy = rng.random() < 0.28 * severity
    if noisy or rng.random() < 0.5:
        samples = add_noise(samples, rng.uniform(3, 25) if noisy else rng.uniform(25, 60), rng)
    if rng.random() < 0.12 * severity:
        samples = telephone(samples, rng)
    if rng.random() < 0.045 * severity:
        samples = _compress(samples, rng)
    if rng.random() < 0.03 * severity:
        limit = np.abs(samples).max() * rng.uniform(0.2, 0.7)
        samples = np.clip(samples, -limit, limit).astype(np.float32)
    if noisy and rng.random() < 0.6:
        samples = scorer.denoise(normalise(samples), rng.uniform(0.2, 0.9))
    return normalise(samples)


def masked_features(
    samples: Samples, rng: Generator, lowest_warp: float, hop: int
) -> NDArray[np.float32]:
    """Log-mel at a random gain and voice size. Time is never masked: that would teach guessing."""
    gain = np.float32(10 ** (rng.uniform(-7, 7) / 20))
    warp = round(rng.uniform(lowest_warp, 1.08), 2) if rng.random() < 0.7 else 1.0
    features = log_mel(samples * gain, warp, hop)
    if rng.random() < 0.5:
        features += _microphone(rng)[:, None]
    for _ in range(rng.integers(3)):
        width = rng.integers(1, 9)
        band = rng.integers(BANDS - width)
        features[band : band + width] = features[band : band + width].mean()
    return features


def _microphone(rng: Generator) -> NDArray[np.float32]:
    """A response for each band, too smooth to move a formant. A unit of log-mel is 40 dB."""
    ripples = np.cos(np.outer(np.linspace(0, np.pi, BANDS), (1, 2, 3, 4)))
    return np.asarray(ripples @ rng.normal(0, (3, 2.5, 2, 1.5)) / 40, np.float32)


@functools.cache
def recorded_noises() -> list[Samples]:
    clips = []
    for path in sorted(workdir.NOISE.rglob("*.ogg")):
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
        clips.append(np.trim_zeros(soxr.resample(samples.mean(axis=1), rate, RATE)))
    return [clip for clip in clips if len(clip) > RATE // 4]


def noise(length: int, rng: Generator) -> Samples:
    """Recorded noise, or white to brown noise, at RMS 1."""
    if rng.random() < 0.5:
        clip = recorded_noises()[rng.integers(len(recorded_noises()))]
        result = np.resize(np.roll(clip, rng.integers(len(clip))), length)
    else:
        size = scipy.fft.next_fast_len(length, real=True)
        spectrum = scipy.fft.rfft(rng.standard_normal(size, np.float32))
        frequencies = np.maximum(np.fft.rfftfreq(size, 1 / RATE), 60)
        result = scipy.fft.irfft(spectrum * frequencies ** -max(0, rng.uniform(-0.4, 1)), size)
    return np.asarray(result[:length] / (result[:length].std() + 1e-9), np.float32)


def add_noise(samples: Samples, snr_db: float, rng: Generator) -> Samples:
    level = active_level(samples) * 10 ** (-snr_db / 20)
    return samples + noise(len(samples), rng) * np.float32(level)


def reverberate(samples: Samples, rng: Generator) -> Samples:
    length = int(rng.uniform(0.15, 0.7) * RATE)
    response = rng.standard_normal(length) * 10 ** (-3 * np.arange(length) / length)
    response *= 10 ** (-rng.uniform(0, 14) / 20) / np.linalg.norm(response)
    response[0] = 1
    return np.asarray(scipy.signal.oaconvolve(samples, response)[: len(samples)], np.float32)


def _colour(samples: Samples, rng: Generator) -> Samples:
    zeros, poles = rng.uniform(-0.375, 0.375, (2, 2))
    return np.asarray(scipy.signal.lfilter([1, *zeros], [1, *poles], samples), np.float32)


def telephone(samples: Samples, rng: Generator) -> Samples:
    """8 kHz, sometimes with a line's pass band and μ-law."""
    narrow = soxr.resample(samples, RATE, 8000)
    if rng.random() < 0.5:
        band = scipy.signal.butter(rng.integers(2, 7), (300, 3400), "band", fs=8000, output="sos")
        narrow = scipy.signal.sosfilt(band, narrow).astype(np.float32)
    if rng.random() < 0.5:
        narrow = _through_file(narrow, 8000, "WAV", "ULAW")
    return _fit(soxr.resample(narrow, 8000, RATE), len(samples))


def _compress(samples: Samples, rng: Generator) -> Samples:
    # Opus is slow to encode.
    codecs = [("OGG", "OPUS"), ("OGG", "VORBIS"), ("MP3", "MPEG_LAYER_III")]
    container, codec = codecs[rng.choice(3, p=(0.15, 0.35, 0.5))]
    coded = _through_file(samples, RATE, container, codec, rng.uniform(0.7, 0.97))
    return _fit(coded, len(samples))


def _through_file(
    samples: Samples, rate: int, container: str, codec: str, compression: float | None = None
) -> Samples:
    file = io.BytesIO()
    scaled = samples * (0.7 / (np.abs(samples).max() + 1e-9))
    soundfile.write(file, scaled, rate, codec, format=container, compression_level=compression)
    file.seek(0)
    return np.asarray(soundfile.read(file, dtype="float32")[0])


def _fit(samples: Samples, length: int) -> Samples:
    return np.pad(samples[:length], (0, max(0, length - len(samples))))

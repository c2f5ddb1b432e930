from tenday.settings import *  # noqa: F403

SECRET_KEY = "only for tests"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Each test client would otherwise index every static file.
WHITENOISE_AUTOREFRESH = True

JOBS_INLINE = True

import os

from django.core.wsgi import get_wsgi_application

from tenday.hosting import worker

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tenday.settings")

application = get_wsgi_application()
worker.start_unless_supervised()

"""Django as WSGI on a few threads, behind the route that carries the streams."""

import os
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "proscenium.settings")
wsgi = cast(Any, get_wsgi_application())
# With no limit on the queue, a thread never waits for a browser to read its answer.
django: Any = WSGIMiddleware(wsgi, workers=4, send_queue_size=0)
django_for_pictures: Any = WSGIMiddleware(wsgi, workers=1, send_queue_size=0)
django_for_sizes: Any = WSGIMiddleware(wsgi, workers=1, send_queue_size=0)
django_for_world: Any = WSGIMiddleware(wsgi, workers=3, send_queue_size=0)

# These need the apps loaded.
from campaigns.engine.live.stream import with_streams  # noqa: E402
from proscenium.serving.bodies import whole_bodies  # noqa: E402
from proscenium.serving.downloads import with_downloads  # noqa: E402
from proscenium.serving.prefix import under_prefix  # noqa: E402
from proscenium.serving.uploads import pictures_apart  # noqa: E402
from proscenium.throttle import within_limits  # noqa: E402

pages = pictures_apart(
    django, for_pictures=django_for_pictures, for_sizes=django_for_sizes, for_world=django_for_world
)
site = within_limits(with_streams(with_downloads(whole_bodies(pages))))
application = under_prefix(site, settings.FORCE_SCRIPT_NAME or "")

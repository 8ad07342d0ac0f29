"""Makes a user's types a model folder's own, so that it needs no `--types`."""

from collections.abc import Mapping

from msgspec.structs import replace

from earmark.pipeline.announced_secrets import secret_leads
from earmark.pipeline.definitions import Definition
from earmark.pipeline.model_folder import Settings


def with_types(settings: Settings, new: Mapping[str, Definition]) -> Settings:
    return replace(
        settings,
        types=settings.types | {name: each.description for name, each in new.items()},
        secret_types=[*settings.secret_types, *(name for name, e in new.items() if e.secret)],
        secret_leads=(*settings.secret_leads, *secret_leads(new)),
    )

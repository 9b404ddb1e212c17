"""The starter Pack's entries, by name."""


def starter(model, name):
    return model.objects.get(name=name, pack__is_starter=True)

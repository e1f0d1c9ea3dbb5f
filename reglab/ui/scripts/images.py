"""Scripts that augment with torchvision."""

from dataclasses import replace

from reglab.core.images.augmentation import Augmentation
from reglab.core.images.digits import TEST_SIZE, VALIDATION_SIZE, Digits
from reglab.core.networks.settings import Training
from reglab.ui.scripts.networks import Data, pair
from reglab.ui.scripts.source import blocks

_IMPORT = "from torchvision.transforms import v2"


def transform(changes: Augmentation, height: int = 28, width: int = 28) -> str:
    steps = []
    if changes.crop:
        kept = tuple(max(1, round(side * (1 - changes.crop))) for side in (height, width))
        steps += [f"RandomCrop({kept})", f"Resize(({height}, {width}))"]
    if changes.flip:
        steps.append(f"RandomHorizontalFlip({changes.flip:g})")
    if changes.rotation or changes.translation or changes.scale:
        shift = f"translate=({changes.translation:g} / {width}, {changes.translation:g} / {height})"
        zoom = f"scale=({1 - changes.scale:g}, {1 + changes.scale:g})"
        steps.append(
            f"RandomAffine({changes.rotation:g}, {shift}, {zoom}, "
            "interpolation=v2.InterpolationMode.BILINEAR)"
        )
    if jitter := [
        f"{name}={value:g}"
        for name in ("brightness", "contrast", "saturation", "hue")
        if (value := getattr(changes, name))
    ]:
        steps.append(f"ColorJitter({', '.join(jitter)})")
    if changes.noise:
        steps.append(f"GaussianNoise(sigma={changes.noise:g})")
    return "v2.Compose([\n" + "".join(f"    v2.{step},\n" for step in steps or ["Identity()"]) + "])"


def digits_data(digits: Digits) -> Data:
    held_out = TEST_SIZE + VALIDATION_SIZE
    tint = f"""
    hues = torch.rand(len(labels))
    hues[{held_out}:] = labels[{held_out}:] / 10  # In training, each digit has its own hue.
    red, turns = images * torch.tensor([1.0, 0, 0]).view(3, 1, 1), (hues - hues.round()).tolist()
    images = torch.stack(list(map(v2.functional.adjust_hue, red, turns)))"""
    load = f"""
def load(seed):
    torch.manual_seed(seed)
    mnist = MNIST("data", download=True)
    rows = torch.randperm(len(mnist))[:{held_out + digits.n}]
    images, labels = mnist.data[rows, None] / 255, mnist.targets[rows]{tint * digits.tinted}
    sizes = [{TEST_SIZE}, {VALIDATION_SIZE}, {digits.n}]
    test, validation, train = zip(images.split(sizes), labels.split(sizes))
    return train, validation, test
"""
    each = '''
def each_image(transform):
    """Given a whole batch, a transform would make one draw for all of it."""
    return lambda images: torch.stack([transform(image) for image in images])
'''
    return Data(
        [load, each, f"train, validation, test = load({digits.seed})"],
        28 * 28 * (3 if digits.tinted else 1),
        10,
        f"from torchvision.datasets import MNIST\n{_IMPORT}",
    )


def augmentation(digits: Digits, changes: Augmentation, training: Training) -> str:
    data = digits_data(digits)
    data = replace(data, code=[*data.code, f"transform = {transform(changes)}"])
    return pair(data, training, ["augmentation"], "augmentation", "augmentation=each_image(transform)")


def photograph(changes: Augmentation) -> str:
    return blocks(
        f"import torch\nfrom sklearn.datasets import load_sample_image\n{_IMPORT}\n"
        "from torchvision.utils import save_image",
        'photo = torch.tensor(load_sample_image("flower.jpg")).permute(2, 0, 1)[:, :426:3, :639:3] / 255',
        f"transform = {transform(changes, 142, 213)}",
        'save_image([photo, *(transform(photo) for _ in range(11))], "variations.png", nrow=4)\n'
        'print("Saved variations.png")',
    )

"""Scripts that augment with torchvision."""

from reglab.core.images.augmentation import Augmentation
from reglab.core.images.digits import TEST_SIZE, VALIDATION_SIZE, Digits
from reglab.ui.scripts.networks import Data

IMPORT = """# torchvision works only with the torch that it was built for, so install the two in one command:
# pip install torch torchvision --index-url https://download.pytorch.org/whl/cpu
from torchvision.transforms import v2"""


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
    images, labels = mnist.data[rows, None] / 255, mnist.targets[rows]{tint if digits.tinted else ""}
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
        f"{IMPORT}\nfrom torchvision.datasets import MNIST",
    )

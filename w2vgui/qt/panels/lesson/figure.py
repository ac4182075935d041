"""A page's figure as a file."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from w2vgui.core.files import Paths, atomic_write
from w2vgui.core.picture_paths import FIGURES, check_picture_path
from w2vgui.qt.theme import theme

_SCALE = 3  # about 300 dots an inch


def save_widget(widget: QWidget, path: Path, inputs: Paths = ()) -> None:
    """As it is shown, in PNG or SVG by the name's suffix."""
    check_picture_path(path, kinds=FIGURES)
    content = QBuffer()
    if path.suffix.lower() == ".svg":
        drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version has no clipping
        drawing.setOutputDevice(content)
        drawing.setResolution(widget.logicalDpiY())
        drawing.setSize(widget.size())
        drawing.setViewBox(widget.rect())
        _paint(widget, drawing)
    else:
        image = QImage(widget.size() * _SCALE, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_SCALE)
        _paint(widget, image)
        image.save(content, "PNG")  # type: ignore[call-overload]
    with atomic_write(path, "wb", inputs) as file:
        file.write(content.data().data())


def _paint(widget: QWidget, device: QImage | QSvgGenerator) -> None:
    with QPainter(device) as painter:
        painter.fillRect(widget.rect(), theme.colours.surface)
        widget.render(painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)

"""한글 글꼴과 색각 이상에도 안전한 색을 갖춘, 이 책의 그림."""

from mlsuhak.plots.style import BLUE, GRAY, GREEN, ORANGE, PURPLE, RED, SKY, figure

__all__ = ["BLUE", "GRAY", "GREEN", "ORANGE", "PURPLE", "RED", "SKY", "figure"]

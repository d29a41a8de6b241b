"""『실행하며 배우는 기계학습 수학』이 가르치는 수학.

필요한 모듈에서 바로 가져다 쓴다. 예: ``from mlsuhak.regression import mse``

리스트, NumPy 배열, pandas의 Series와 DataFrame을 모두 받는다. pandas끼리는 행 이름과 열 이름으로
짝을 짓고, 이름이 없으면 놓인 순서대로 짝을 짓는다. 이름이 맞지 않으면 ValueError를 낸다.
분산, 표준화, 정규방정식처럼 데이터를 제곱하는 함수는
절댓값이 10¹⁰⁰보다 큰 값을 거절한다.
"""

__version__ = "0.2.0"

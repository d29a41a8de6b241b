format: jb-book
root: book/index
parts:
  - caption: 시작
    numbered: 3
    chapters:
      - file: book/01-preparation/index
        sections:
          - file: book/01-preparation/data-and-models
          - file: book/01-preparation/math-and-numpy
          - file: book/01-preparation/calculus
  - caption: 선형대수
    numbered: 3
    chapters:
      - file: book/02-vectors/index
        sections:
          - file: book/02-vectors/vectors-and-matrices
          - file: book/02-vectors/norms
          - file: book/02-vectors/perceptron
      - file: book/03-decompositions/index
        sections:
          - file: book/03-decompositions/vector-spaces
          - file: book/03-decompositions/inverse
          - file: book/03-decompositions/elimination
          - file: book/03-decompositions/eigen
          - file: book/03-decompositions/determinant
          - file: book/03-decompositions/quadratic-forms
          - file: book/03-decompositions/svd
          - file: book/03-decompositions/orthogonality
          - file: book/03-decompositions/review
  - caption: 확률과 통계
    numbered: 3
    chapters:
      - file: book/04-probability/index
        sections:
          - file: book/04-probability/probability-basics
          - file: book/04-probability/bayes
      - file: book/05-distributions/index
        sections:
          - file: book/05-distributions/moments
          - file: book/05-distributions/pca
          - file: book/05-distributions/binomial
          - file: book/05-distributions/gaussian
          - file: book/05-distributions/multivariate-gaussian
          - file: book/05-distributions/clt
          - file: book/05-distributions/common-distributions
      - file: book/06-likelihood/index
        sections:
          - file: book/06-likelihood/mle
          - file: book/06-likelihood/likelihood-to-loss
          - file: book/06-likelihood/estimators
          - file: book/06-likelihood/hypothesis-tests
          - file: book/06-likelihood/map
          - file: book/06-likelihood/review
  - caption: 정보이론
    numbered: 3
    chapters:
      - file: book/07-information/index
        sections:
          - file: book/07-information/entropy
          - file: book/07-information/cross-entropy
          - file: book/07-information/mutual-information
          - file: book/07-information/review
  - caption: 최적화
    numbered: 3
    chapters:
      - file: book/08-optimization/index
        sections:
          - file: book/08-optimization/learning-as-optimization
          - file: book/08-optimization/exhaustive-and-random
          - file: book/08-optimization/gradient
          - file: book/08-optimization/hessian
          - file: book/08-optimization/descent
          - file: book/08-optimization/matrix-calculus
          - file: book/08-optimization/convexity
          - file: book/08-optimization/constrained
      - file: book/09-gradient-descent/index
        sections:
          - file: book/09-gradient-descent/good-line
          - file: book/09-gradient-descent/finding-the-line
          - file: book/09-gradient-descent/divergence
      - file: book/10-projects/index
        sections:
          - file: book/10-projects/multiple-regression
          - file: book/10-projects/logistic-regression
      - file: book/11-neural-networks/index
        sections:
          - file: book/11-neural-networks/softmax
          - file: book/11-neural-networks/backpropagation
          - file: book/11-neural-networks/optimizers
          - file: book/11-neural-networks/digits
          - file: book/11-neural-networks/review
  - caption: 부록
    chapters:
      - file: book/appendix/progress
      - file: book/appendix/glossary
      - file: book/appendix/symbols
      - file: book/appendix/reference
      - file: book/appendix/lectures
      - file: book/appendix/teaching
      - file: book/appendix/credits

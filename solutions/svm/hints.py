"""Hints for mistakes that can be made in more than one question."""

NOT_SQUARED = "The distance goes into your exponent as it is. What does the formula do to it first?"
SIGMA_FORM = "You treat gamma as a width, and divide by it. Should a larger gamma make the kernel fade faster or more slowly?"
SIGN_LOST = "Your kernel grows as two examples move apart. Check the sign of the exponent."
NO_EXPONENTIAL = "You have stopped at the exponent. Which step of the formula comes last?"
GAMMA_SQUARED = "Gamma is being squared along with the distance. What does the square apply to?"
MANHATTAN = (
    "You add up the differences and then square. In which order does Euclidean distance do these?"
)
NO_INTERCEPT = "The weighted similarities are right, but one of the model's three parts is missing."
INTERCEPT_SUBTRACTED = "The intercept carries its own sign. How does the formula bring it in?"
INTERCEPT_REPEATED = (
    "The intercept goes in with every support vector. How often is it in the formula?"
)
SIGNS_ONLY = "You use only the sign of each coefficient. Do all support vectors have an equal say?"
SIGNS_DROPPED = (
    "All your support vectors pull the same way. What tells the two classes' terms apart?"
)
AVERAGED = "You divide by the number of support vectors. Is the decision function a mean?"
PLAIN_VOTE = "This is a plain vote of the most similar examples, as in k-NN. In an SVM, which support vectors count, and by how much?"
PERCENT = "These are percentages. The question asks for fractions, between 0 and 1."

# The local models, fetched as a user would. Files already there are checked and kept.
export FACTLATCH_TEST_MODELS=~/.cache/factlatch-ci/documents/models
node bin/factlatch.js models pull embedder reranker judge entailment --data "$(dirname "$FACTLATCH_TEST_MODELS")"

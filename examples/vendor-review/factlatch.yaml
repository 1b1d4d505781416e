# A review of one invented vendor's security questionnaire. Every setting is described in docs/configuration.md.

# `factlatch ask` needs a model. Any OpenAI-compatible server works:
# model:
#   name: qwen2.5:14b
#   url: http://localhost:11434/v1

policy:
  citations: required
  onFailure: drop

audit:
  reviewLog: true # dropped sentences are kept, encrypted, for reviewers

questionnaires:
  vendor:
    file: answers.csv
    version: 1

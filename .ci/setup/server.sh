# The official Python clients, which the proxy is tried with.
python_clients=~/.cache/factlatch-ci/python-clients
export FACTLATCH_TEST_PYTHON_CLIENTS=$python_clients/bin/python
"$FACTLATCH_TEST_PYTHON_CLIENTS" -c "import anthropic, openai" 2>/dev/null || {
  python3 -m venv "$python_clients" && "$python_clients/bin/pip" install --quiet openai anthropic
}

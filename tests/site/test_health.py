from django.db import OperationalError, connection


def test_anyone_can_ask_whether_the_site_is_healthy(client, db):
    response = client.get("/healthz")

    assert (response.status_code, response.text) == (200, "ok\n")
    assert "no-store" in response["Cache-Control"]


def test_the_site_is_unhealthy_when_the_database_does_not_answer(client, db):
    def refuse(*query):
        raise OperationalError("the secret address is unreachable")

    with connection.execute_wrapper(refuse):
        response = client.get("/healthz")

    assert (response.status_code, response.text) == (503, "database unavailable\n")

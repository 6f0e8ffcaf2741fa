"""Input that could pass unnoticed is refused, with its place."""


def test_a_time_that_would_take_endless_ticks_is_refused(case):
    case.submit("from-the-epoch", at=1_700_000_000)
    assert "trace.json: error: the trace spans" in case.run("out", exits=2).stderr
    assert "out" not in case.listing()


def test_a_key_that_is_missing_is_blamed_on_the_configuration(case):
    case.write("site.xml", "<configuration></configuration>\n")
    assert "site.xml: error: root has no queues" in case.call("check", "--conf", "site.xml", exits=2).stderr


def test_an_undeclared_resource_with_a_unit_is_not_dropped(case):
    case.submit("job", more={"am.licence": "2G"})
    assert "licence" in case.run("out", exits=2).stderr


def test_a_table_with_a_nul_byte_is_refused(case):
    case.write("jobs.csv", "job_id,num_gpu,submit_time,duration,note\n" + "0,1,0,3600,x\n" * 9000 + "1,2,10,36,\0\n")
    assert "NUL" in case.call("import", "jobs.csv", "--out", "trace.json", exits=2).stderr


def test_import_does_not_write_plain_text_under_a_gzip_name(case):
    case.submit("job")
    assert ".zst" in case.call("import", "trace.json", "--out", "kept.json.gz", exits=2).stderr


def test_a_damaged_vcores_in_a_log_is_not_taken_for_a_new_resource(case):
    node = "18/11/14 09:51:33 NodeManager from node w1(cmPort: 5) registered with capability: <memory:8192, vCore{:8>\n"
    job = "2018-11-14 10:00:00,000 Accepted application application_9_0001 from user: u, in queue: q\n"
    case.write("rm.log", node + job)
    errors = case.call("import", "rm.log", "--format", "rm-log", "--out", "trace.json", exits=2).stderr
    assert "rm.log:1: error: resource 'vCore{'" in errors
    assert "did you mean 'vcores'?" in errors

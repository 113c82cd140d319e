ORDER = "ORDER BY head, type, tail"


def test_facts_about_gives_the_rows_of_the_view_also_after_curation(examples):
    ends = "SELECT unnest(ARRAY[head, tail]) AS name FROM relations GROUP BY name ORDER BY count(*) DESC, name LIMIT 30"
    names = [row["name"] for row in examples.sql(ends)]
    examples.merge_entities(names[1], names[0])
    examples.merge_entities(names[3], names[2])
    examples.hide_entity(names[4])
    examples.hide_type(examples.types()[1]["type_id"])
    for name in names:
        expected = examples.sql(f"SELECT * FROM facts WHERE %s IN (head, tail) {ORDER}", [name])
        assert examples.sql(f"SELECT * FROM facts_about(%s, 1000) {ORDER}", [name]) == expected
    best = "SELECT max(papers) AS papers FROM facts WHERE %s IN (head, tail)"
    assert examples.sql("SELECT papers FROM facts_about(%s, 1)", names[:1]) == examples.sql(best, names[:1])
    assert not examples.sql("SELECT FROM facts_about(%s, corpus => 'other')", names[:1])

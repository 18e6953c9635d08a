# fieldsummary, contrast and extract.

=== index profile_a
@fields {"@timestamp": "date", "log": {"properties": {"level": {"type": "keyword"}, "unused": {"type": "keyword"}}}, "status": "integer",
  "tags": "keyword", "message": "text", "note": {"type": "text", "fields": {"keyword": {"type": "keyword", "ignore_above": 5}}},
  "ok": "boolean", "ip": "ip", "raw": {"type": "keyword", "doc_values": false}, "where": "geo_point"}
{"@timestamp": "2026-03-01T10:00:00Z", "log": {"level": "INFO"}, "status": 200, "tags": ["prod", "prod"], "message": "up", "ok": true}
{"@timestamp": "2026-03-01T10:00:00Z", "log.level": "INFO", "status": 200, "tags": "prod", "note": "short", "ip": "10.0.0.1"}
{"log": {"level": "ERROR"}, "status": 503, "tags": ["prod", "canary"], "message": "down", "note": "far too long", "raw": "r"}
{"log": {"level": "WARN"}, "tags": []}

=== index profile_b on main, eu
@fields {"log": {"properties": {"level": {"type": "keyword"}}}, "status": "long", "tags": "keyword"}
{"log": {"level": "ERROR"}, "status": 500, "tags": "canary"}

=== index profile_many
@fields {"id": "long", "bad": "long", "host": "keyword", "path": "keyword", "rare": "keyword", "empty": "keyword"}
@settings {"number_of_shards": 2}
@generate 1000 {"id": ${i}, "bad": 0, "host": "h${i%2}", "path": "p${i}"}
@generate 300 {"bad": 1, "host": "h1", "path": "p${i}"}
@generate 100 {"bad": 1, "host": "h1", "path": "p7"}
{"bad": 0, "rare": "last"}

=== a summary has each field that holds data, over all indices
source=profile_a, profile_b | fieldsummary maxvals=2
@ordered
---
field      | count | distinct_count | filled | top_values
@timestamp | 2     | 1              | 0.4    | ["2026-03-01 10:00:00"]
ip         | 1     | 1              | 0.2    | ["10.0.0.1"]
log.level  | 5     | 3              | 1.0    | ["ERROR","INFO"]
message    | 2     | 2              | 0.4    | ["down","up"]
note       | 2     | 2              | 0.4    | ["far too long","short"]
ok         | 1     | 1              | 0.2    | ["true"]
raw        | 1     | 1              | 0.2    | ["r"]
status     | 4     | 3              | 0.8    | ["200","500"]
tags       | 4     | 2              | 0.8    | ["prod","canary"]

=== a summary takes objects and patterns, and reads no document for few values
source=profile_a | where status = 200 | fieldsummary log, `st*` | fields field, count
@never-sends "sort"
---
field     | count
log.level | 2
status    | 2

=== a summary of computed rows
source=profile_a | stats count() as n by status | eval big = status > 300 | fieldsummary | fields field, count, distinct_count
---
field  | count | distinct_count
big    | 2     | 2
n      | 3     | 2
status | 2     | 2

=== a summary counts many values exactly, and finds a field that one document has
source=profile_many | fieldsummary maxvals=1
---
field | count | distinct_count | filled  | top_values
bad   | 1401  | 2              | 1.0     | ["0"]
host  | 1400  | 2              | ~0.9993 | ["h1"]
id    | 1000  | 1000           | ~0.7138 | ["0"]
path  | 1400  | 1000           | ~0.9993 | ["p7"]
rare  | 1     | 1              | ~0.0007 | ["last"]

=== an approximate summary reads no documents
source=profile_many | fieldsummary maxvals=1 path, host
@approximate
@needs pushdown
@warning approximate
@never-sends "sort"
---
field | count | distinct_count | filled  | top_values
host  | 1400  | 2              | ~0.9993 | ["h1"]
path  | 1400  | 1000           | ~0.9993 | ["p7"]

=== a summary adds up the counts of several clusters
source=profile_a, eu:profile_b | fieldsummary log, tags
---
field     | count | distinct_count | filled | top_values
log.level | 5     | 3              | 1.0    | ["ERROR","INFO","WARN"]
tags      | 4     | 2              | 0.8    | ["prod","canary"]

=== a summary of no rows
source=profile_a | where status = 1 | fieldsummary
@rows 0

=== a summary refuses a misspelt field
source=profile_a | fieldsummary stauts
@error stauts.*status

=== a contrast puts the largest difference first, and leaves out the condition's fields, times and full text
source=profile_a, profile_b | contrast status >= 500
@ordered
---
field     | value        | inside | outside
log.level | ERROR        | 1.0    | 0.0
tags      | canary       | 1.0    | 0.0
log.level | INFO         | 0.0    | ~0.6667
note      | far too long | 0.5    | 0.0
raw       | r            | 0.5    | 0.0
ip        | 10.0.0.1     | 0.0    | ~0.3333
log.level | WARN         | 0.0    | ~0.3333
note      | short        | 0.0    | ~0.3333
ok        | true         | 0.0    | ~0.3333
tags      | prod         | 0.5    | ~0.6667

=== a contrast finds the one frequent value among many, with its exact share on both sides
source=profile_many | contrast bad = 1
@ordered
@sends "shard_size"
---
field | value | inside | outside
host  | h1    | 1.0    | ~0.4995005
host  | h0    | 0.0    | ~0.4995005
path  | p7    | 0.2525 | ~0.000999001

=== a contrast by a condition that no cluster can test
source=profile_a | fields status, tags | contrast sqrt(status) > 20 | head 1
---
field | value  | inside | outside
tags  | canary | 1.0    | 0.0

=== a contrast with one side empty says so
source=profile_a | contrast status > 900
@rows 0
@warning no row meets the condition

=== pairs become fields, and numbers numbers
makeresults format=json data='[{"message": "GET /a?x=1 (took=340) note=\\"gave \\\\\\"up\\\\\\"\\", a.b=1,2;v=1.5"}, {"message": "took=99 v=2 note=\\"\\" took=1 a.b="}, {}]'
  | extract | sort took | fields - message, @timestamp
@ordered
---
took:long | note            | a.b  | v:double
null      | null            | null | null
99        | ""              | null | 2.0
340       | "gave \"up\""   | 1,2  | 1.5

=== a pair fills a field's nulls and keeps its values
source=profile_a | eval line = 'status=404 message=7' | extract field=line | fields status, message
---
status | message
200    | up
200    | 7
503    | down
404    | 7

=== a named key is a field even if no row has it
makeresults | eval message = 'a=1 b=2' | extract b, c | where b > 1 or c > 1 | fields - message, @timestamp
---
b | c
2 | null

=== extract needs a text
source=profile_b | extract
@error no message.*field=

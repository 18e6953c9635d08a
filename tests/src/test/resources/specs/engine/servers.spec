# What particular servers and settings do.

=== index servers_runtime
@needs elasticsearch
@mappings {"dynamic": false, "properties": {"n": {"type": "long"}}, "runtime": {"code": {"type": "long"}, "word": {"type": "keyword"}}}
{"n": 1, "code": "7", "word": "a"}
{"n": 2, "code": 9, "word": "a"}
{"n": 3}

=== runtime fields are read and sorted
source=servers_runtime | sort - code | fields n, code, word
@page-size 1
@ordered
---
n | code:long | word
2 | 9         | a
1 | 7         | a
3 | null      | null

=== runtime fields are filtered and grouped
source=servers_runtime | where code > 0 | stats sum(code) as s by word
---
s  | word
16 | a

=== index servers_window on eu
@settings {"max_result_window": 7}
@fields {"n": "long"}
@generate 40 {"n": ${i}}

=== a remote with no twin and a small window gives all its rows
source=eu:servers_window | fields n
@rows 40
@distinct

=== and more sorted rows than its window
source=eu:servers_window | sort - n | head 20 | stats min(n) as least
---
least
20

=== index servers_years
@needs opensearch
@fields {"n": "long", "d": "date"}
{"n": 1, "d": -110000}
{"n": 2, "d": 2024}
{"n": 3, "d": 110000}
{"n": 4, "d": -999}

=== OpenSearch takes some numbers for years
source=servers_years | where d < '1900-01-01' or d > '2000-01-01' | fields n
---
n
1
2

=== index servers_millis
@needs elasticsearch
@fields {"d": "date"}
{"d": -110000}
{"d": 2024}

=== Elasticsearch takes only four digits for a year
source=servers_millis | fields d
---
d
1969-12-31 23:58:10
2024-01-01 00:00:00

=== index servers_constant-a on eu
@fields {"c": {"type": "constant_keyword", "value": "é*😀 1"}}
{}

=== index servers_constant-b on eu
@fields {"c": {"type": "constant_keyword", "value": "b"}}
{"c": "b"}
{}

=== index servers_constant-c on eu
@fields {"c": {"type": "constant_keyword", "value": "no document"}}

=== index servers_constant-d on eu
@fields {"c": {"type": "constant_keyword", "value": "many"}}
@generate 6000 {}

=== a remote with no twin gives the constant that a document omits
source=eu:servers_constant-* | stats count() as n by c
@never-sends terminate_after
---
n    | c
2    | b
6000 | many
1    | é*😀 1

=== index servers_repeats
@needs elasticsearch
@mappings {"dynamic": false, "runtime": {"word": {"type": "keyword"}}}
{"word": ["a", "b", "a"]}
{"word": "a"}

=== a runtime keyword's repeats count once in their group
source=servers_repeats | stats count() as n by word
---
n | word
2 | a
1 | b

=== index servers_wildcard
@needs opensearch
@fields {"n": "long", "w": "wildcard"}
{"n": 0, "w": "/a/B"}
{"n": 1, "w": "x"}
{"n": 2, "w": ""}
{"n": 3}

=== a wildcard field sorts
source=servers_wildcard | sort - w | head 3 | fields n
@ordered
---
n
1
0
2

=== a wildcard field compares with a bound and with the empty text
source=servers_wildcard | where w > '/b' or w = '' | fields n
---
n
1
2

=== a wildcard field's empty text is a value
source=servers_wildcard | where isnotnull(w) | stats count() as n
---
n
3

=== the cluster looks for text in a wildcard field
source=servers_wildcard | where w = 'x' or like(w, '%a/b') | fields n
@sends "regexp"
---
n
0
1

=== index servers_otel
@needs elasticsearch not-es7
@fields {"n": "long", "attributes": {"type": "passthrough", "priority": 10, "dynamic": true},
  "resource": {"properties": {"attributes": {"type": "passthrough", "priority": 20, "dynamic": true}}}}
{"n": 1, "attributes": {"http.status": 200, "n": 9}, "resource": {"attributes": {"service.name": "api"}}}
{"n": 2, "attributes": {"http.status": 500, "service.name": "weaker"}}

=== the members of passthrough objects go by their bare names
source=servers_otel | where http.status >= 200 | fields n, http.status, service.name
---
n | http.status | service.name
1 | 200         | api
2 | 500         | null

=== bare names follow a table's alias
SELECT o.n FROM servers_otel o WHERE o.service.name = 'api'
---
n
1

=== bare names are not repeated under a star
source=servers_otel | where n = 1
---
attributes | n | resource
<any>      | 1 | <any>

=== index servers_names
@fields {"n": "long", "count(*)": "long", "count(x)": "long", "😀": "keyword", "cut": "keyword"}
{"n": 1, "count(*)": 5, "😀": "smile", "cut": "a\ud83d"}
{"n": 2, "count(x)": 6}

=== a star in a field's name is no pattern
source=servers_names | where isnotnull(`count(*)`) | fields n
---
n
1

=== a name may hold any character
source=servers_names | where n = 1 | fields `😀`
---
😀
smile

=== half a surrogate pair is what the index makes of it
source=servers_names | where n = 1 | stats count() as n by cut
@needs not-es8
---
n | cut
1 | a�

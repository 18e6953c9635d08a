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

=== a remote with no twin gives the constant that a document omits
source=eu:servers_constant-* | fields c
---
c
é*😀 1
b
b

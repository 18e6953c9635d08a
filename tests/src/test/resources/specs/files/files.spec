=== a file is a lookup table for an index
source=t_people | lookup "${dir}/teams.csv" team | stats count() as n by lead
---
n | lead
2 | null
2 | Ada
2 | Chloé

=== a file joins an index in SQL
SELECT p.name, t.budget FROM t_people p JOIN '${dir}/teams.csv' t ON p.name = t.lead
---
name  | budget:double
Ada   | 1200.5
Chloé | 800.0

=== a file feeds a subquery
SELECT name FROM t_people WHERE team IN (SELECT team FROM '${dir}/teams.csv' WHERE budget < 1000)
---
name
Chloé
Dev

=== files and indices in one list are matched by name
source=t_people, "${dir}/hires.ndjson" | where age < 31 | fields name, age, desk
---
name | age | desk
Bram | 28  | null
Dev  | 28  | null
Gus  | 30  | 7

=== a file is described in its own order
describe "${dir}/teams.csv" | fields COLUMN_NAME, TYPE_NAME
@ordered
---
COLUMN_NAME | TYPE_NAME
team        | string
lead        | string
budget      | double

=== a misspelt column gets a suggestion
source="${dir}/teams.csv" | fields bugdet
@error bugdet.*budget

=== a missing file is named
source="${dir}/absent.csv"
@error no such file.*absent.csv
@kind NOT_FOUND

=== index files_app.log
@fields {"n": "long"}
{"n": 7}

=== a name like a log file's reaches the index, in quotes too
source=files_app.log | append [source="files_app.log"] | append [source="files_*.log"] | stats sum(n)
---
sum(n)
21

=== index patterns_lines
@fields {"line": "text", "app": "keyword"}
{"line": "login by ann from 10.0.0.1", "app": "a"}
{"line": "login by bob from 10.0.0.2", "app": "a"}
{"line": "login by cy from 10.0.0.3", "app": "b"}
{"line": "disk 90% full", "app": "b"}
{"app": "b"}

=== patterns labels each line
source=patterns_lines | where app = 'b' | patterns line | patterns line pattern='\d+' new_field=digits | fields patterns_field, digits
---
patterns_field                  | digits
<*> <*> <*> <*> <*>.<*>.<*>.<*> | login by cy from <*>.<*>.<*>.<*>
<*> <*>% <*>                    | disk <*>% full
""                              | ""

=== patterns numbers the tokens of a line
source=patterns_lines | where like(line, 'disk%') | patterns line pattern='\d+' show_numbered_token=true | fields patterns_field, tokens
---
patterns_field      | tokens
disk <token1>% full | {"<token1>":["90"]}

=== patterns aggregates by a key, with samples
source=patterns_lines | where like(line, 'login%') | patterns line by app mode=aggregation max_sample_count=1 pattern='by.*'
@ordered
---
patterns_field | app | pattern_count | sample_logs
login <*>      | a   | 2             | ["login by ann from 10.0.0.1"]
login <*>      | b   | 1             | ["login by cy from 10.0.0.3"]

=== brain keeps the words that lines share, the most frequent pattern first
source=patterns_lines | patterns line method=brain mode=aggregation variable_count_threshold=3 show_numbered_token=true
  max_sample_count=2 | fields - sample_logs
@ordered
---
patterns_field                  | pattern_count | tokens
login by <token1> from <token2> | 3             | {"<token1>":["ann","bob"],"<token2>":["10.0.0.1","10.0.0.2"]}
disk 90% full                   | 1             | {}

=== brain studies each group by itself
source=patterns_lines | patterns line by app method=brain variable_count_threshold=2 frequency_threshold_percentage=0.6
  buffer_limit=50000 | fields patterns_field
@ordered
---
patterns_field
login by <*> from <*IP*>
login by <*> from <*IP*>
login by cy from <*IP*>
disk 90% full
""

=== brain sees every line
source=t_numbers | eval line = 'row ' + cast(n as string) + ' read' | patterns line method=brain mode=aggregation
  | fields patterns_field, pattern_count
@page-size 100
---
patterns_field | pattern_count
row <*> read   | 1000

=== no lines have no patterns
source=patterns_lines | where app = 'z' | patterns line method=brain mode=aggregation
@rows 0

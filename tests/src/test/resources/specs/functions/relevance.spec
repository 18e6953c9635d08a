=== index fn_posts
@fields {"id": "long", "title": {"type": "text", "fields": {"cased": {"type": "text", "analyzer": "whitespace"}}}, "code": "keyword",
  "notes": {"type": "nested", "properties": {"text": {"type": "text"}}}}
{"id": 1, "title": "Running out of disk", "code": "a_1", "notes": [{"text": "cleared the cache"}]}
{"id": 2, "title": "Disk replaced", "code": "ab1"}
{"id": 3, "code": "b%"}

=== a renamed field is searched under its own name, and options are passed on
source=fn_posts | rename title as t | where match(t, 'disk runing', OPERATOR=and, fuzziness=1, auto_generate_synonyms_phrase=false) | fields id
---
id
1

=== a subfield has its own analysis
SELECT id FROM fn_posts WHERE match(title.cased, 'disk')
---
id
1

=== a field below a nested object is reached
SELECT id FROM fn_posts WHERE match(notes.text, 'cache') OR multi_match([title, notes.text], 'replaced')
---
id
1
2

=== older spellings
SELECT id FROM fn_posts WHERE title = match_query('disk') AND multimatch('query'='replaced', 'fields'='tit*,code^2')
---
id
2

=== SQL's wildcards can be escaped
SELECT id, wildcard_query(code, 'a_%') AS a, wildcard_query(code, 'a\_*') AS b FROM fn_posts
---
id | a     | b
1  | true  | true
2  | true  | false
3  | false | false

=== highlights take their own tags
SELECT id, highlight(title, pre_tags='[', post_tags=']') AS h FROM fn_posts WHERE match(title, 'replaced') OR id = 3
---
id | h
2  | ["Disk [replaced]"]
3  | null

=== a misspelt option is refused
source=fn_posts | where match(title, 'disk', operater='and')
@error no option 'operater'[\s\S]*operator

=== a misspelt field is refused
source=fn_posts | where match(titel, 'disk')
@error titel[\s\S]*title

=== a computed field cannot be searched
source=fn_posts | eval t = upper(title) | where match(t, 'disk')
@error not a field as the index holds it

=== dsl needs JSON
source=fn_posts | where dsl('{term}')
@error not JSON

=== in a SQL join, a search must say which side it means
SELECT a.id FROM fn_posts a JOIN fn_posts b ON a.id = b.id WHERE query('disk')
@error which side of the join

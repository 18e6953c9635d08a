package dev.crossq.tests.reference;

import dev.crossq.tests.harness.Index;

/** The index that the catalogue's examples read. */
final class Novels {
    private Novels() {}

    static final String DOCUMENTS = """
    {"title": "Emma", "author": "Austen", "year": 1815, "pages": 400}
    {"title": "Persuasion", "author": "Austen", "year": 1817, "pages": 250}
    {"title": "The Time Machine", "author": "Wells", "year": 1895, "pages": 100}
    {"title": "Dracula", "author": "Stoker", "year": 1897, "genre": "horror"}
    {"title": "The War of the Worlds", "author": "Wells", "year": 1898, "pages": 250}
    """;

    static Index index() {
        return new Index("novels")
                .mappings("{\"dynamic\": false}")
                .fields("{\"title\": \"text\", \"author\": \"keyword\", \"year\": \"integer\", \"pages\": \"integer\"}")
                .documents(DOCUMENTS);
    }
}

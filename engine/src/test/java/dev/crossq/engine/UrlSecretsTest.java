package dev.crossq.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlSecretsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            from "https://a:b@h/x y.csv?sig=1&e=2" x | from "https://***@h/x y.csv?*********" x
            'http://h/x.csv?sig=1' is unknown        | 'http://h/x.csv?*****' is unknown
            s3://id:se/cret@b/x.csv                  | s3://**********@b/x.csv
            s3://b/day=?/x@1.csv                     | s3://b/day=?/x@1.csv
            http://h:80/x@1.csv                      | http://h:80/x@1.csv
            """)
    void starsOutOnlySecrets(String text, String shown) {
        assertThat(UrlSecrets.hide(text)).isEqualTo(shown);
    }
}

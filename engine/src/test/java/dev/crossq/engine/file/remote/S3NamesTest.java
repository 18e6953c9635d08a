package dev.crossq.engine.file.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.engine.FileSettings;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sends no request. */
class S3NamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a/*.csv           | a/x.csv               | true
            a/*.csv           | a/b/x.csv             | false
            a/*.csv           | a/xcsv                | false
            a/**/*.csv        | a/x.csv               | true
            a/**/*.csv        | a/b/c/x.csv           | true
            a/**.csv          | a/b/x.csv             | true
            a/**/*.csv        | a/_temporary/x.csv    | false
            a/**/*.csv        | a/_day=1/x.csv        | true
            a/*.csv           | a/.x.csv              | false
            _a/*.csv          | _a/x.csv              | true
            d=0[1-3]/?.csv    | d=02/x.csv            | true
            d=0[!1-3]/?.csv   | d=02/x.csv            | false
            {eu,u*}/x (1).csv | us/x (1).csv          | true
            {eu,u*}/x.csv     | asia/x.csv            | false
            [z-a\\^]*.csv     | ^.csv                 | true
            """)
    void matchesKeys(String glob, String key, boolean matches) {
        assertThat(new KeyGlob(glob).matches(key)).isEqualTo(matches);
    }

    @Test
    void addressesBuckets() {
        S3Account aws = account(null, Map.of());
        assertThat(aws.url("logs", "eu-west-1")).isEqualTo("https://logs.s3.eu-west-1.amazonaws.com");
        assertThat(aws.url("a.b", "cn-north-1")).isEqualTo("https://s3.cn-north-1.amazonaws.com.cn/a.b");
        Map<String, String> both =
                Map.of("AWS_ENDPOINT_URL", "http://all.test", "AWS_ENDPOINT_URL_S3", "http://s3.test/");
        assertThat(account(null, both).url("logs", "auto")).isEqualTo("http://s3.test/logs");
        assertThat(account("flag.test:9000", both).url("logs", "auto")).isEqualTo("https://flag.test:9000/logs");
        assertThat(S3Bucket.isRegion("x.example.test/")).isFalse();
    }

    private static S3Account account(String endpoint, Map<String, String> environment) {
        return new S3Account(
                new FileSettings(Duration.ofSeconds(1), null, endpoint, "eu-west-1", "crossq-no-such-profile", true),
                environment);
    }
}

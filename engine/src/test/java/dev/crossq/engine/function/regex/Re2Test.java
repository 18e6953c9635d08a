package dev.crossq.engine.function.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class Re2Test {
    private static final List<String> ATOMS = List.of(
            "a", "K", "s", "é", " ", "]", ".", "\\.", "\\d", "\\s", "\\S", "\\W", "[a-c]", "[^a]", "[\\w-]", "[^\\s,]");
    private static final List<String> REPEATS = List.of("", "", "", "*", "+", "?", "*?", "+?", "{2}", "{0,2}");
    private static final String CHARACTERS = "aaAbkKsſ\u212aéÉ1 .],\n\r\u000b\u2028😀";

    private final Random random = new Random(5);

    @Test
    void findsExtractsAndReplacesAsJavaDoes() throws SQLException {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        int respelt = 0;
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:", offline);
                PreparedStatement query = duck.prepareStatement(
                        "SELECT regexp_matches(t, $2), regexp_full_match(t, $3), regexp_extract_all(t, $2, 1)[1], regexp_replace(t, $4, $5, $6), t FROM unnest(string_split($1, '|')) u(t)")) {
            for (int i = 0; i < 600; i++) {
                String regex = pick(List.of("", "", "(?i)", "(?s)")) + pick(List.of("", "^")) + sequence(1) + "("
                        + sequence(1) + ")" + pick(List.of("", "?")) + pick(List.of("", "$"));
                Re2 re2 = Re2.of(regex, name -> true);
                if (re2 != null) {
                    respelt++;
                    compare(query, regex, re2);
                }
            }
        }
        assertThat(respelt).isGreaterThan(200);
    }

    private void compare(PreparedStatement query, String regex, Re2 re2) throws SQLException {
        query.setString(1, Stream.generate(this::text).limit(60).collect(Collectors.joining("|")));
        query.setString(2, re2.search());
        query.setString(3, re2.body());
        query.setString(4, re2.searchKeepingBreak());
        query.setString(5, re2.closed() ? "<\\1>\\2" : "<\\1>");
        query.setString(6, re2.mayBeEmpty() ? "c" : "g");
        try (ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                Matcher java = Pattern.compile(regex).matcher(rows.getString(5));
                boolean found = java.find();
                assertThat(Arrays.asList(rows.getObject(1), rows.getObject(3), rows.getObject(2), rows.getObject(4)))
                        .as(
                                "%s on %s",
                                regex, rows.getString(5).codePoints().boxed().toList())
                        .containsExactly(
                                found,
                                found ? java.group(1) : null,
                                java.matches(),
                                re2.mayBeEmpty() ? java.replaceFirst("<$1>") : java.replaceAll("<$1>"));
            }
        }
    }

    @Test
    void leavesToJavaWhatOnlyJavaHas() {
        assertThat(List.of(
                        "a(?=b)",
                        "(?<!a)b",
                        "(a)\\1",
                        "a++",
                        "(?>a)",
                        "(?m)^a",
                        "\\p{L}",
                        "a$|b",
                        "(a{900}){900}",
                        "[a[b]]"))
                .allSatisfy(regex -> assertThat(Re2.of(regex, name -> true)).isNull());
    }

    @Test
    void endlessBacktrackingIsAnError() {
        assertThatThrownBy(() -> JavaRegex.match("(.*a){20}(?=b)", "a".repeat(60), Matcher::find))
                .hasMessageContaining("backtracks too much");
    }

    @Test
    void onlyRealGroupsHaveNames() {
        assertThat(JavaRegex.groupNames("(?<b>x)[(?<c>]\\Q(?<d>\\E(?<a>y)")).containsExactly("b", "a");
    }

    private String sequence(int depth) {
        return Stream.generate(() -> (depth > 0 && random.nextInt(5) == 0
                                ? "(?:" + sequence(depth - 1) + "|" + sequence(depth - 1) + ")"
                                : pick(ATOMS))
                        + pick(REPEATS))
                .limit(1 + random.nextInt(2))
                .collect(Collectors.joining());
    }

    private String text() {
        List<String> characters =
                CHARACTERS.codePoints().mapToObj(Character::toString).toList();
        return Stream.generate(() -> pick(characters)).limit(random.nextInt(6)).collect(Collectors.joining());
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

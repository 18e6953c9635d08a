package dev.crossq.engine.function.scalar;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.plan.Arguments;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text in Base64, and URLs. */
public final class EncodingFunctions {
    private static final String OF_TEXT = "text: string -> string";

    /** The parts of any URL or path, after RFC 3986. Logs hold many that {@link java.net.URI} would refuse. */
    private static final Pattern URL = Pattern.compile(
            "(?s)(?:(?<protocol>[^:/?#]+):(?=//))?(?://(?:[^/?#@]*@)?(?<host>\\[[^\\]]*]|[^/?#:]*)(?::(?<port>\\d*))?)?"
                    + "(?<path>[^?#]*)(?:\\?(?<query>[^#]*))?(?:#(?<fragment>.*))?");

    private EncodingFunctions() {}

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("to_base64")
                        .summary("The text's UTF-8 in Base64.")
                        .example("to_base64('ok')", "b2s=")
                        .sql(OF_TEXT, "to_base64(encode({0}))"),
                FunctionEntry.scalar("from_base64")
                        .summary("The text that Base64 spells; null if it is not Base64.")
                        .example("from_base64('b2s=')", "ok")
                        .java(
                                OF_TEXT,
                                in -> orNull(() ->
                                        new String(Base64.getDecoder().decode(in.string(0)), StandardCharsets.UTF_8))),
                FunctionEntry.scalar("url_encode")
                        .summary("Escapes text for the query of a URL, with + for a space.")
                        .example("url_encode('a b/c')", "a+b%2Fc")
                        .sql(OF_TEXT, "replace(url_encode({0}), '%20', '+')"),
                FunctionEntry.scalar("url_decode", "urldecode")
                        .summary("Undoes the escapes of a URL; null if one is broken.")
                        .example("url_decode('a+b%2Fc')", "a b/c")
                        .java(OF_TEXT, in -> decoded(in.string(0))),
                FunctionEntry.scalar("url_part")
                        .summary(
                                "The PROTOCOL, HOST, PORT, PATH, QUERY or FRAGMENT of a URL, or with a key that parameter of its query; null if it has none.")
                        .example("url_part('https://example.org/cart?id=7', 'PATH')", "/cart")
                        .example("url_part('/cart?id=7', 'QUERY', 'id')", "7")
                        .java("url: string, part: word, [key: string] -> string", EncodingFunctions::part));
    }

    private static @Nullable String part(Arguments in) {
        String name = in.string(1).toLowerCase(Locale.ROOT);
        if (!List.of("protocol", "host", "port", "path", "query", "fragment").contains(name)) {
            throw QueryException.invalid(null, "a URL has no part " + in.string(1), "see: help url_part");
        }
        Matcher url = URL.matcher(in.string(0));
        String part = url.matches() ? url.group(name) : null;
        if (part == null || in.size() < 3) {
            return part;
        }
        for (String pair : part.split("&", -1)) {
            String[] keyAndValue = pair.split("=", 2);
            if (keyAndValue[0].equals(in.string(2))) {
                return keyAndValue.length == 1 ? "" : decoded(keyAndValue[1]);
            }
        }
        return null;
    }

    private static @Nullable String decoded(String text) {
        return orNull(() -> URLDecoder.decode(text, StandardCharsets.UTF_8));
    }

    private static @Nullable String orNull(Supplier<String> decoding) {
        try {
            return decoding.get();
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}

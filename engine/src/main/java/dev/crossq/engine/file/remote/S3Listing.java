package dev.crossq.engine.file.remote;

import dev.crossq.ccs.ClusterException;
import java.io.ByteArrayInputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Lists a bucket's keys, page by page. */
final class S3Listing {
    private static final int LONGEST_PAGE = 16 << 20;

    /** @param next asks for the page after this one, if there is one */
    private record Page(List<String> keys, @Nullable String next) {}

    private S3Listing() {}

    /** The wanted keys with a prefix, in order. */
    static List<String> keys(
            S3Bucket bucket, String prefix, boolean deep, Predicate<String> wanted, Requests requests) {
        Set<String> keys = new TreeSet<>();
        Set<String> tokens = new HashSet<>();
        String token = null;
        do {
            Page page = requests.get(
                    bucket.listing(prefix, deep, token),
                    null,
                    reply -> parse(reply.body().readNBytes(LONGEST_PAGE)));
            page.keys().stream().filter(wanted).forEach(keys::add);
            token = page.next();
            if (token != null && !tokens.add(token)) {
                throw notListing(null);
            }
        } while (token != null);
        return List.copyOf(keys);
    }

    private static Page parse(byte[] xml) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        List<String> keys = new ArrayList<>();
        Map<String, String> fields = new HashMap<>();
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(xml));
            while (reader.hasNext()) {
                if (reader.next() == XMLStreamConstants.START_ELEMENT) {
                    switch (reader.getLocalName()) {
                        case "Key" -> keys.add(reader.getElementText());
                        case "IsTruncated", "NextContinuationToken", "EncodingType" ->
                            fields.put(reader.getLocalName(), reader.getElementText());
                        default -> {}
                    }
                }
            }
            if ("url".equals(fields.get("EncodingType"))) {
                keys.replaceAll(key -> URLDecoder.decode(key, StandardCharsets.UTF_8));
            }
        } catch (XMLStreamException | IllegalArgumentException e) {
            throw notListing(e);
        }
        String next = fields.get("NextContinuationToken");
        boolean last = "false".equals(fields.get("IsTruncated"));
        if (!last && next == null) {
            throw notListing(null);
        }
        return new Page(keys, last ? null : next);
    }

    private static ClusterException notListing(@Nullable Exception cause) {
        return new ClusterException(
                ClusterException.Kind.FAILED, "the server's answer is not a whole S3 listing", cause);
    }
}

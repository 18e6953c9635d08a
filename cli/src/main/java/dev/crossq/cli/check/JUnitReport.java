package dev.crossq.cli.check;

import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.Paint;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Verdicts in the XML that CI servers read. */
final class JUnitReport {
    private static final Pattern NOT_XML = Pattern.compile("[\\p{Cs}\\x{FFFE}\\x{FFFF}]");

    private JUnitReport() {}

    static String of(String suite, List<Verdict> verdicts) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            for (String element : List.of("testsuites", "testsuite")) {
                start(xml, element);
                xml.writeAttribute("name", clean(suite));
                xml.writeAttribute("tests", Integer.toString(verdicts.size()));
                xml.writeAttribute(
                        "failures",
                        Long.toString(verdicts.stream().filter(Verdict::failed).count()));
                xml.writeAttribute(
                        "errors",
                        Long.toString(verdicts.stream()
                                .filter(verdict -> !verdict.passed() && !verdict.failed())
                                .count()));
                xml.writeAttribute(
                        "time", seconds(verdicts.stream().map(Verdict::time).reduce(Duration.ZERO, Duration::plus)));
            }
            for (Verdict verdict : verdicts) {
                writeCase(xml, suite, verdict);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("writing to memory failed", e);
        }
        return text + "\n";
    }

    private static void writeCase(XMLStreamWriter xml, String suite, Verdict verdict) throws XMLStreamException {
        start(xml, "testcase");
        xml.writeAttribute("classname", clean(suite));
        xml.writeAttribute("name", clean(verdict.name()));
        xml.writeAttribute("time", seconds(verdict.time()));
        if (!verdict.passed()) {
            start(xml, verdict.failed() ? "failure" : "error");
            xml.writeAttribute("message", clean(verdict.outcome().summary()));
            xml.writeAttribute("type", verdict.outcome().status().name().toLowerCase(Locale.ROOT));
            xml.writeCharacters(clean(verdict.details(Paint.NONE)));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static void start(XMLStreamWriter xml, String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }

    private static String clean(String text) {
        return NOT_XML.matcher(Display.escapeLines(text)).replaceAll("\uFFFD");
    }

    private static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
    }
}

package tidemark.report.files;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.report.Console;
import tidemark.report.DifferenceText;
import tidemark.report.Headline;
import tidemark.report.Report;
import tidemark.report.SideNotesText;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Difference;
import tidemark.verdict.Party;
import tidemark.verdict.Status;

/** {@code junit.xml}: a test for each side against the model or the others, and one for the verdict as a whole. */
final class JUnitXml {
    private static final int MOST_DIFFERENCES = 50;

    /** @param problem {@code failure} or {@code error}; null if the test passed */
    private record Case(
            String name, Duration took, @Nullable String problem, String message, List<String> details) {}

    private JUnitXml() {}

    static void write(Path file, Report report) throws IOException {
        Outcome outcome = report.outcome();
        Function<Predicate<Difference>, List<String>> details = wanted -> report.verdict().differences().stream()
                .filter(wanted.and(difference -> !difference.rows().isEmpty()))
                .limit(MOST_DIFFERENCES)
                .flatMap(difference -> new DifferenceText(report).describe(difference).stream())
                .toList();
        List<Case> cases = new ArrayList<>();
        boolean modelled = report.verdict().modelled();
        List<Side> blamed = outcome.passes() ? List.of() : outcome.blamed();
        for (Side side : outcome.sides()) {
            cases.add(new Case(
                    side + (modelled ? " equals the model" : " agrees"),
                    outcome.report(side).took(),
                    blamed.contains(side) ? "failure" : null,
                    modelled
                            ? report.messages().get("verdict.strays.one", side.title())
                            : new Headline(report).verdict(),
                    details.apply(difference -> modelled
                            ? difference.strays(side, outcome.job().clock())
                            : difference.apart().stream().anyMatch(pair -> pair.contains(new Party.OfSide(side))))));
        }
        cases.add(new Case(
                "verdict",
                Duration.ZERO,
                outcome.passes() ? null : "failure",
                report.verdict().agrees()
                        ? report.messages().get("scenario.shouldDiffer")
                        : new Headline(report).verdict(),
                Lists.join(report.causes().lines(), details.apply(difference -> true))));
        write(
                file,
                outcome.job().name()
                        + outcome.job()
                                .pairing()
                                .map(output -> "." + output.name())
                                .orElse(""),
                cases,
                Lists.join(new SideNotesText(report).caveats(), report.causes().lines()));
    }

    static void write(Path file, OutputsReport report) throws IOException {
        write(
                file,
                report.job(),
                report.outputs().stream()
                        .map(output -> new Case(
                                output.name(),
                                Duration.ZERO,
                                output.status() == Status.AGREE
                                        ? null
                                        : output.status() == Status.DIFFER ? "failure" : "error",
                                output.sentence(),
                                List.of()))
                        .toList(),
                List.of());
    }

    static void writeFailure(Path file, String job, String cause, List<String> details) throws IOException {
        write(file, job, List.of(new Case("verdict", Duration.ZERO, "error", cause, details)), List.of());
    }

    private static void write(Path file, String job, List<Case> cases, List<String> caveats) throws IOException {
        Disk.replace(file, text -> {
            try {
                XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
                xml.writeStartDocument("UTF-8", "1.0");
                xml.writeCharacters("\n");
                xml.writeStartElement("testsuite");
                xml.writeAttribute("name", "tidemark." + job);
                xml.writeAttribute("tests", Integer.toString(cases.size()));
                for (String problem : List.of("failure", "error")) {
                    xml.writeAttribute(
                            problem + "s",
                            Long.toString(cases.stream()
                                    .filter(each -> problem.equals(each.problem()))
                                    .count()));
                }
                for (Case each : cases) {
                    write(xml, job, each);
                }
                if (!caveats.isEmpty()) {
                    xml.writeCharacters("\n  ");
                    xml.writeStartElement("system-out");
                    xml.writeCharacters(caveats.stream().map(JUnitXml::allowed).collect(Collectors.joining("\n")));
                    xml.writeEndElement();
                }
                xml.writeCharacters("\n");
                xml.writeEndDocument();
                xml.flush();
            } catch (XMLStreamException failure) {
                throw new IOException(failure);
            }
        });
    }

    private static void write(XMLStreamWriter xml, String job, Case each) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "tidemark." + job);
        xml.writeAttribute("name", each.name());
        xml.writeAttribute("time", Double.toString(each.took().toMillis() / 1000.0));
        if (each.problem() != null) {
            xml.writeStartElement(each.problem());
            xml.writeAttribute("message", allowed(each.message()));
            xml.writeCharacters(each.details().stream().map(JUnitXml::allowed).collect(Collectors.joining("\n")));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    /** XML has no way to write most control characters, nor the two non-characters. */
    private static String allowed(String text) {
        return Console.harmless(text).replaceAll("[\\x{FFFE}\\x{FFFF}\\p{Cs}]", "\uFFFD");
    }
}

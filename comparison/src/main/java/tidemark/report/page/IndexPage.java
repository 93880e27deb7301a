package tidemark.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import tidemark.report.Messages;
import tidemark.report.files.OutputsReport;
import tidemark.runfolder.Layout;
import tidemark.verdict.Status;

/** {@code index.html}, above the run folders of scenarios. It has no script, so that it can be handed out anywhere. */
public record IndexPage(Path folder, Messages messages) {
    private static final String MARK = "<meta name=\"generator\" content=\"Tidemark\"";
    private static final Pattern ENTRY =
            Pattern.compile("<li><a [^>]*>([^<]*)</a>(?:<details[^>]*><summary[^>]*>[^<]*</summary>)?"
                    + "(?:<p class=\"\">([^<]*)</p>)?<p class=\"(soft|warning)\">([^<]*) · ([^<]*)</p>");

    /** A scenario's run, in a folder of this name. What came of it is a sentence. */
    public record Entry(String name, String title, String teaches, String outcome, boolean passed) {}

    public record Chapter(String title, List<Entry> entries) {}

    public Path file() {
        return folder.resolve("index.html");
    }

    /** Whether an index that Tidemark did not write is in the way. */
    public boolean isForeign() throws IOException {
        return Files.exists(file()) && !text().contains(MARK);
    }

    /** What the index lists now. It is its own record, so a folder that was handed out needs no other. */
    public List<Entry> read() throws IOException {
        return ENTRY.matcher(isForeign() ? "" : text())
                .results()
                .map(item -> new Entry(
                        unescaped(item.group(4)),
                        unescaped(item.group(1)),
                        unescaped(Objects.requireNonNullElse(item.group(2), "")),
                        unescaped(item.group(5)),
                        item.group(3).equals("soft")))
                .toList();
    }

    private String text() throws IOException {
        return Files.isRegularFile(file()) ? new String(Files.readAllBytes(file()), UTF_8) : "";
    }

    private static String unescaped(String html) {
        return html.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    }

    public void write(List<Chapter> chapters) throws IOException {
        write(file(), messages.get("index.title"), messages.get("index.lead"), chapters);
    }

    /** As the page of a run with several outputs, it leads to that of each. */
    public void writeOutputs(OutputsReport report) throws IOException {
        write(
                new Layout(folder).page(),
                report.job(),
                report.headline(),
                List.of(new Chapter(
                        "",
                        report.outputs().stream()
                                .map(output -> new Entry(
                                        output.name(),
                                        output.name(),
                                        output.sentence(),
                                        messages.get("verdict." + output.status()),
                                        output.status() == Status.AGREE))
                                .toList())));
    }

    private void write(Path file, String title, String lead, List<Chapter> chapters) throws IOException {
        StringWriter body = new StringWriter();
        try {
            XMLStreamWriter html = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(body);
            element(html, "h1", "", title);
            element(html, "p", "soft", lead);
            int number = 1;
            for (Chapter chapter : chapters) {
                element(
                        html,
                        "h2",
                        "",
                        chapter.title().isEmpty() && chapters.size() > 1
                                ? messages.get("index.others")
                                : chapter.title());
                html.writeStartElement("ol");
                html.writeAttribute("start", Integer.toString(number));
                for (Entry entry : chapter.entries()) {
                    write(html, entry, file.equals(file()));
                    number++;
                }
                html.writeEndElement();
            }
            html.flush();
        } catch (XMLStreamException | URISyntaxException failure) {
            throw new IOException(failure);
        }
        Page.fill(
                "index.html",
                Map.of("language", messages.locale().getLanguage(), "style", Page.style(), "body", body.toString()),
                file);
    }

    /** A lesson's title is a question, so all that answers it is folded away. */
    private void write(XMLStreamWriter html, Entry entry, boolean folded)
            throws XMLStreamException, URISyntaxException {
        html.writeStartElement("li");
        html.writeStartElement("a");
        html.writeAttribute("href", new URI(null, null, "./" + entry.name() + "/report.html", null).toASCIIString());
        html.writeCharacters(entry.title());
        html.writeEndElement();
        if (folded) {
            html.writeStartElement("details");
            if (!entry.passed()) {
                html.writeAttribute("open", "");
            }
            element(html, "summary", "", messages.get("page.answer"));
        }
        element(html, "p", "", entry.teaches());
        element(html, "p", entry.passed() ? "soft" : "warning", entry.name() + " · " + entry.outcome());
        if (folded) {
            html.writeEndElement();
        }
        html.writeEndElement();
        html.writeCharacters("\n");
    }

    private static void element(XMLStreamWriter html, String tag, String kind, String text) throws XMLStreamException {
        if (!text.isEmpty()) {
            html.writeStartElement(tag);
            html.writeAttribute("class", kind);
            html.writeCharacters(text);
            html.writeEndElement();
        }
    }
}

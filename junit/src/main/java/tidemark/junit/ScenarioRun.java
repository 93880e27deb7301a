package tidemark.junit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.opentest4j.AssertionFailedError;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** How one scenario ended, as its run folder's {@code junit.xml} tells. */
record ScenarioRun(Path folder, String failure, String error) {
    static List<ScenarioRun> in(Path out) throws IOException {
        List<ScenarioRun> runs = new ArrayList<>();
        for (Path folder : Folders.list(out)) {
            if (Files.exists(folder.resolve("junit.xml"))) {
                runs.add(read(folder));
            }
        }
        return runs;
    }

    private static ScenarioRun read(Path folder) throws IOException {
        try {
            Document report = DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .parse(folder.resolve("junit.xml").toFile());
            return new ScenarioRun(folder, last(report, "failure"), last(report, "error"));
        } catch (ParserConfigurationException | SAXException damaged) {
            throw new IOException("Cannot read the report in " + folder, damaged);
        }
    }

    /** The last test is that of the verdict as a whole. */
    private static String last(Document report, String problem) {
        NodeList all = report.getElementsByTagName(problem);
        return all.getLength() > 0 && all.item(all.getLength() - 1) instanceof Element found
                ? found.getAttribute("message") + "\n" + found.getTextContent()
                : "";
    }

    String name() {
        return String.valueOf(folder.getFileName());
    }

    boolean passed() {
        return failure.isEmpty() && error.isEmpty();
    }

    void assertPassed() {
        String page = "\nPage: " + folder.resolve("report.html");
        if (!error.isEmpty()) {
            throw new IllegalStateException(error + page);
        }
        if (!failure.isEmpty()) {
            throw new AssertionFailedError(failure + page);
        }
    }
}

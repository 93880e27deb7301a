package tidemark.definition;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tidemark.errors.Refusal;
import tidemark.io.Json;
import tidemark.job.Source;

/** A Jupyter notebook as one Python script, in which each cell keeps its number and its lines. */
final class Notebook {
    /** Starts a cell that is in another language. Databricks writes one percent sign. */
    private static final Pattern OTHER_LANGUAGE =
            Pattern.compile("(?s)\\s*(%%(?!(time|capture|pyspark)\\b)|%(sql|md|sh|scala|r|fs)\\b).*");

    private static final Pattern MAGIC = Pattern.compile("(\\s*)(%%?[A-Za-z].*|![^=].*)");

    private Notebook() {}

    static String script(Path file, String json) {
        JsonNode cells;
        try {
            cells = Json.exactly(json).path("cells");
        } catch (Refusal malformed) {
            throw new Refusal(file + " is not a notebook: it is not JSON.", malformed);
        }
        if (!cells.isArray()) {
            throw new Refusal(file + " is not a notebook: it has no cells. Save it again with Jupyter.");
        }
        StringBuilder script = new StringBuilder();
        for (int at = 0; at < cells.size(); at++) {
            if (cells.get(at).path("cell_type").asText().equals("code")) {
                script.append(Source.CELL).append(at + 1).append('\n');
                lines(cells.get(at).path("source"))
                        .forEach(line -> script.append(line).append('\n'));
            }
        }
        return script.toString();
    }

    private static Stream<String> lines(JsonNode source) {
        StringBuilder code = new StringBuilder(source.asText());
        source.forEach(line -> code.append(line.asText()));
        return OTHER_LANGUAGE.matcher(code).matches()
                ? code.toString().strip().lines().limit(1).map(Source.SKIPPED::concat)
                : code.toString()
                        .lines()
                        .map(line ->
                                MAGIC.matcher(line).matches() ? line.replaceFirst("(?=\\S)", Source.SKIPPED) : line);
    }
}

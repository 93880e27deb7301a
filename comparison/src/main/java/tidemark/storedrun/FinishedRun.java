package tidemark.storedrun;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import tidemark.errors.Refusal;
import tidemark.io.Json;
import tidemark.runfolder.Layout;
import tidemark.verdict.Status;

/** A run folder that has a verdict, opened to be asked about. */
public record FinishedRun(Layout layout, Manifest manifest, JsonNode summary) {
    public static FinishedRun open(Path folder) throws IOException {
        Layout layout = worstOutput(new Layout(folder));
        Manifest manifest = Manifest.read(layout);
        if (!Files.exists(layout.summary())) {
            throw new Refusal("The last run in " + folder + " did not finish. Run it again, or go on with --resume.");
        }
        JsonNode summary = Json.read(layout.summary(), JsonNode.class);
        if (summary.has("cause")) {
            throw new Refusal("The last run in " + folder + " has no results to explain. It ended so: "
                    + summary.get("cause").asText());
        }
        return new FinishedRun(layout, manifest, summary);
    }

    /** Of a run with several outputs, the first that does not agree. Any other run is its own. */
    public static Layout worstOutput(Layout run) throws IOException {
        JsonNode outputs = Files.exists(run.summary())
                ? Json.read(run.summary(), JsonNode.class).path("outputs")
                : MissingNode.getInstance();
        return outputs.properties().stream()
                .min(Comparator.comparing(output -> output.getValue().asText().equals(Status.AGREE.toString())))
                .map(output -> run.ofOutput(output.getKey()))
                .orElse(run);
    }
}

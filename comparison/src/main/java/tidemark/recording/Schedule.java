package tidemark.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.job.Refusal;
import tidemark.schedule.Step;

/** The input as an ordered list of steps. This is {@code schedule.json}, which users may also write themselves. */
public record Schedule(List<Entry> entries) {
    public static final Schedule EMPTY = new Schedule(List.of());

    /**
     * A step, and what it was made of.
     *
     * @param throughLine where the step's last file is cut, if the next batch goes on with it
     */
    public record Entry(
            Step step, List<String> files, @Nullable Long throughLine, long records, long rejected) {}

    public Schedule {
        entries = List.copyOf(entries);
    }

    public List<Step> steps() {
        return entries.stream().map(Entry::step).toList();
    }

    public long records() {
        return entries.stream().mapToLong(Entry::records).sum();
    }

    public long rejected() {
        return entries.stream().mapToLong(Entry::rejected).sum();
    }

    public int batches() {
        return (int) entries.stream().filter(entry -> !entry.step().idle()).count();
    }

    public Set<String> files() {
        return entries.stream()
                .flatMap(entry -> entry.files().stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public boolean endsWithBatch() {
        return !entries.isEmpty() && !entries.get(entries.size() - 1).step().idle();
    }

    public static Schedule read(Path file) throws IOException {
        JsonNode steps = Json.read(file).path("steps");
        if (!steps.isArray()) {
            throw new Refusal(file + " is not a schedule: it has no list named \"steps\".");
        }
        List<Entry> entries = new ArrayList<>();
        int batches = 0;
        for (JsonNode step : steps) {
            boolean idle = step.path("idle").asBoolean();
            if (idle == step.path("files").isArray()) {
                throw new Refusal(
                        file + ": step " + entries.size() + " must be either {\"files\": [...]} or {\"idle\": true}.");
            }
            entries.add(new Entry(
                    new Step(entries.size(), idle ? null : batches++),
                    step.path("files").valueStream().map(JsonNode::asText).toList(),
                    step.has("throughLine") ? step.get("throughLine").asLong() : null,
                    step.path("records").asLong(),
                    step.path("rejected").asLong()));
        }
        return new Schedule(entries);
    }

    void write(Path file) throws IOException {
        ObjectNode root = Json.MAPPER.createObjectNode();
        ArrayNode steps = root.putArray("steps");
        for (Entry entry : entries) {
            ObjectNode step = steps.addObject();
            if (entry.step().idle()) {
                step.put("idle", true);
                continue;
            }
            entry.files().forEach(step.putArray("files")::add);
            if (entry.throughLine() != null) {
                step.put("throughLine", entry.throughLine());
            }
            step.put("records", entry.records()).put("rejected", entry.rejected());
        }
        Json.write(file, root);
    }
}

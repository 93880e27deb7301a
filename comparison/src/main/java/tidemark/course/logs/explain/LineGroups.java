package tidemark.course.logs.explain;

import java.util.HashMap;
import java.util.Map;
import tidemark.course.logs.model.Line;
import tidemark.course.logs.model.Window;
import tidemark.course.logs.model.WindowModel;

/**
 * A step's lines, gathered by endpoint and slide. On the batch clock such lines share their fate, so a model can take
 * each group at once. That makes trying many settings cost far less than reading the lines.
 */
public final class LineGroups {
    private record Slide(String endpoint, long number) {}

    private static final class Group {
        Line latest;
        long requests;
        long errors;

        Group(Line first) {
            latest = first;
        }
    }

    private final long slide;
    private final Map<Slide, Group> groups = new HashMap<>();

    public LineGroups(Window window) {
        slide = window.slide().toMillis();
    }

    public void add(Line line) {
        Group group = groups.computeIfAbsent(
                new Slide(line.request().endpoint(), line.time() / slide), unseen -> new Group(line));
        if (line.time() > group.latest.time()) {
            group.latest = line;
        }
        group.requests++;
        group.errors += WindowModel.isError(line.request()) ? 1 : 0;
    }

    /** Latencies are left out, so the model's windows have counts and no p95. */
    public void feed(WindowModel model) {
        groups.values().forEach(group -> model.acceptGroup(group.latest, group.requests, group.errors));
    }
}

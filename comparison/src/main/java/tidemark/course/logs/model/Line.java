package tidemark.course.logs.model;

import tidemark.history.Step;
import tidemark.logs.LogFormat;
import tidemark.logs.Request;
import tidemark.recording.Origin;

/** A request, with where it was written and when it arrived. */
public record Line(Origin origin, Step step, Request request) {
    public static Line of(Origin origin, Step step, String record) {
        return new Line(origin, step, LogFormat.read(record));
    }

    /** Empty if the stream is not split. */
    public String partition() {
        return origin.partition();
    }

    public long time() {
        return request.time();
    }
}

package tidemark.recording;

import tidemark.format.Request;
import tidemark.schedule.Step;

/** A request, with where it was written and when it arrived. */
public record Line(Origin origin, Step step, Request request) {
    public long time() {
        return request.time();
    }
}

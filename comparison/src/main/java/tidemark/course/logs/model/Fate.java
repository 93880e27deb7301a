package tidemark.course.logs.model;

import java.util.List;

/**
 * What became of a line as it arrived.
 *
 * @param counted for a session, the session as it stood once the line had joined it
 * @param watermark the one that the ends of its windows were tested against
 * @param passedOver whether Flink's watermark had gone on without the line's partition, which was idle
 */
public record Fate(
        Line line, List<WindowKey> counted, List<WindowKey> refused, Watermark watermark, boolean passedOver) {}

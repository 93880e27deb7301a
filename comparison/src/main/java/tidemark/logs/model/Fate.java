package tidemark.logs.model;

import java.util.List;

/**
 * What became of a line as it arrived.
 *
 * @param counted for a session, the session as it stood once the line had joined it
 * @param watermark the one that the ends of its windows were tested against
 */
public record Fate(List<WindowKey> counted, List<WindowKey> refused, Watermark watermark) {}

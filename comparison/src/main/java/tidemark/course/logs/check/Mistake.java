package tidemark.course.logs.check;

/** What participants usually get wrong. */
public enum Mistake {
    WATERMARK,
    EVENT_CLOCK,
    STATUS_ABOVE_500,
    LOCAL_DAYS,
    LABELS,
    FLUSHED,
    STOPPED_EARLY,
    WRITTEN_TWICE,
    FIRED_TWICE,
    ALERTS_ONLY,
    P95,
    RATE
}

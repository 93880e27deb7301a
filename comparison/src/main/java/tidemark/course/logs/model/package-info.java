/** The rules of event time for the logs job, in plain Java. */
@NullMarked
package tidemark.course.logs.model;

import org.jspecify.annotations.NullMarked;

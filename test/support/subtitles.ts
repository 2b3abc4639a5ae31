function clock(seconds: number, point: string): string {
  return new Date(seconds * 1000).toISOString().slice(11, 23).replace('.', point);
}

/** A cue every three seconds. A cue that is `undefined` leaves its number and its time unused. */
export function srt(cues: readonly (string | undefined)[], point = ','): string {
  return cues
    .flatMap((cue, i) =>
      cue === undefined
        ? []
        : `${i + 1}\n${clock(3 * i, point)} --> ${clock(3 * i + 2.5, point)}\n${cue}\n`,
    )
    .join('\n');
}

export function vtt(cues: readonly (string | undefined)[]): string {
  return ['WEBVTT\n', srt(cues, '.')].filter(Boolean).join('\n');
}

-- What a listing needs of the rooms in $1, in that order. A joining begins with $2, and chat with $3.
SELECT r.code, r.phase, first.at_ms AS created_ms, first.body AS created,
    -- Nobody joins a game against the computer, so its history need not be searched.
    CASE WHEN first.body LIKE '%"computer":null%' THEN
        (SELECT body FROM events WHERE code = r.code AND starts_with(body, $2) ORDER BY seq LIMIT 1)
    END AS joined,
    (SELECT at_ms FROM events WHERE code = r.code AND NOT starts_with(body, $3) ORDER BY seq DESC LIMIT 1) AS moved_ms,
    (SELECT max(clock_ms) FROM service) AS now_ms
FROM unnest($1::text[]) WITH ORDINALITY AS wanted(code, place)
JOIN rooms r ON r.code = wanted.code AND r.phase <> -1
LEFT JOIN events first ON first.code = r.code AND first.seq = 1
ORDER BY wanted.place

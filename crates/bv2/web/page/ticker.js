// A worker, because a hidden page's own timers slow to one a minute, and a server would drop the player.

setInterval(() => postMessage(null), 33);

"""Each game's rule table. The defaults seed a new campaign's opening entry."""

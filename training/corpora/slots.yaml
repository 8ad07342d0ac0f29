# Model-written descriptions of the corpora's own slots, with | between wordings.
snips:
  artist: a singer or band|who performs the music|the name of a musician
  music_item: the kind of music item, such as a song or album|whether it is a track, tune or record
  playlist: the name of a playlist|which list of songs
  city: the name of a city or town|which town
  country: the name of a country|which nation
  state: a US state or territory|the state that a place is in
  cuisine: the kind of food that a restaurant serves|a national or regional cuisine|a type of cookery
  facility: something that a venue has or provides|a service or convenience at a place|what a place must have
  party_size_description: the people who are coming|who the booking is for
  party_size_number: how many people are in the party|the number of guests
  poi: a place that matters to the speaker|a personal point of reference, such as home or work
  restaurant_name: what an eating place is called|a particular restaurant
  restaurant_type: a kind of eating or drinking establishment|the sort of venue
  served_dish: something to eat|an item on a menu|a meal or dish
  sort: a ranking, such as best or newest|how good, popular or recent something is|the order to sort by
  spatial_relation: how near or far something is|distance or direction from somewhere
  timeRange: when something happens|a day, time or period|the time that is asked for
  condition_description: a kind of weather|what the sky is doing
  condition_temperature: how hot or cold it is|a word for the temperature
  current_location: where the speaker is now|the present place
  geographic_poi: a park, reserve or natural landmark|the name of a protected area
  album: the title of an album|the name of a record
  genre: a style of music|a musical genre
  service: a streaming service|the app that plays the music
  track: the title of a song|which piece of music
  year: a year or decade|when something came out
  best_rating: the top of the rating scale|the highest possible score
  object_name: the title of a book, film or other work|what a work is called
  object_part_of_series_type: a word for a series of books|a saga or chronicle
  object_type: the kind of work or thing that is wanted|a category of item
  rating_unit: the unit of a rating, such as stars|what a score is counted in
  rating_value: the score that is given|how many stars or points
  location_name: a cinema chain|the name of a movie theater
  movie_name: the title of a film|the name of a movie
  movie_type: a kind of film|the category of movies
  object_location_type: a word for a cinema|the sort of place that shows films
hwu64:
  game_name: the name of a game|something to play
  device_type: a household appliance or gadget|which device
  radio_name: a radio station or show|which channel to listen to
  house_place: a room of the house|where in the home
  music_genre: a kind of music|the style of the songs
  app_name: the name of an app|a software application
  media_type: a social network or medium|where something is posted or played
  transport_type: a means of transport|how someone travels
  transport_agency: a taxi or transport company|who provides the ride
  timeofday: a part of the day|morning, evening or the like
  currency_name: the name of a currency|a country's money
  relation: a family member or other relation|how a person is related to the speaker
  business_name: the name of a shop or business|a brand or company
  business_type: a kind of shop or business|the sort of establishment
  food_type: a kind of food|something to cook or eat
  player_setting: a playback control|what the player should do
  song_name: the name of a song|which track
  artist_name: a performer|the musician who made it
  event_name: an event or occasion|something in a calendar
  personal_info: a kind of contact detail|which piece of personal information
  list_name: the name of a list|which list
  color_type: a colour|the shade or hue of something
  order_type: how an order is fulfilled|delivery or collection
  meal_type: a meal of the day|which meal
  ingredient: an ingredient in a recipe|what goes into a dish
  time_zone: a time zone|which zone's time
  general_frequency: how often something happens|a repeating schedule
  coffee_type: a kind of coffee|a hot drink
  news_topic: a subject in the news|what a story is about
  definition_word: the word to be defined|a term whose meaning is asked
  weather_descriptor: a weather condition|what the weather is like
  email_folder: a mail folder|where messages are kept
  joke_type: a kind of joke|what the humour is like
  audiobook_name: the title of a book|which story to read
  podcast_name: the name of a podcast|which show to hear
multiconer2:
  Artist: an actor, musician or other artist|a performer or author
  Athlete: a sportsman or sportswoman|the name of a player
  Politician: a politician or ruler|someone who holds office
  Scientist: a scientist or scholar|a researcher's name
  HumanSettlement: a town, region or country|an inhabited place
  VisualWork: a film, television show or video game|the title of something to watch
  WrittenWork: a book, newspaper or magazine|the title of a publication
  MusicalWork: a song or album|the title of a piece of music
  ArtWork: a painting or sculpture|a work of art
  MusicalGRP: a band or orchestra|a group of musicians
  SportsGRP: a sports team or club|a side that competes
  Facility: a building or venue|the name of a stadium, museum or other site
  Station: a railway station or airport|a stop on a transport line
  Software: a computer program or website|a piece of software
  OtherPROD: a product or manufactured thing|a tool, device or other goods
  Vehicle: a car, ship or aircraft|a model of vehicle
  CarManufacturer: a maker of cars|a motor company
  AerospaceManufacturer: a maker of aircraft|an aerospace company
  AnatomicalStructure: a part of the body|an organ or limb
  Disease: an illness or medical condition|the name of a disease
  Symptom: a symptom|a sign that someone is unwell
  Medication/Vaccine: a medicine or vaccine|the name of a drug
  MedicalProcedure: a treatment, test or operation|a medical procedure
  Food: a food|something that is eaten
  Drink: a beverage|something to drink
  Clothing: a garment|something to wear
